"""The tables of the archive file, as the steps that lead from an empty file to today's format."""

APPLICATION_ID = int.from_bytes(b"KWRT")

# Step n turns format n into format n + 1. A released step is never edited: add another.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID",
        # A version of a document or concept holds from revision `since` to just before `until`.
        """CREATE TABLE documents (
            number INTEGER PRIMARY KEY, id TEXT NOT NULL,
            since INTEGER NOT NULL, until INTEGER, body BLOB NOT NULL)""",
        "CREATE INDEX documents_by_id ON documents (id)",
        "CREATE INDEX replaced_documents ON documents (until) WHERE until IS NOT NULL",
        """CREATE TABLE concepts (
            number INTEGER PRIMARY KEY, since INTEGER NOT NULL, until INTEGER,
            body BLOB NOT NULL)""",
        """CREATE TABLE names (
            key TEXT, concept INTEGER, rank INTEGER NOT NULL,
            PRIMARY KEY (key, concept)) WITHOUT ROWID""",
        # `document` is null for a decision on the vocabulary, and `undone` is a revision.
        """CREATE TABLE history (
            number INTEGER PRIMARY KEY AUTOINCREMENT, moment INTEGER NOT NULL, undone INTEGER,
            time TEXT NOT NULL, editor TEXT NOT NULL, action TEXT NOT NULL, document TEXT,
            body BLOB NOT NULL)""",
        "CREATE INDEX history_by_document ON history (document)",
        "CREATE INDEX history_by_moment ON history (moment)",
        "CREATE INDEX undone_history ON history (undone) WHERE undone IS NOT NULL",
        """CREATE TABLE fits (
            part TEXT PRIMARY KEY, file TEXT NOT NULL, layout INTEGER NOT NULL,
            moment INTEGER NOT NULL, documents INTEGER NOT NULL, time TEXT NOT NULL)""",
    ),
    (
        # The review queue.
        """CREATE TABLE queue (
            number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE,
            since INTEGER NOT NULL, certainty REAL NOT NULL, given_id TEXT NOT NULL,
            source TEXT NOT NULL, caption TEXT NOT NULL, body BLOB NOT NULL)""",
        "CREATE INDEX queue_by_certainty ON queue (certainty, number, id, since)",
    ),
    (
        "ALTER TABLE history RENAME COLUMN moment TO revision",
        "ALTER TABLE fits RENAME COLUMN moment TO revision",
        "UPDATE settings SET name = 'revision' WHERE name = 'moment'",
    ),
)
