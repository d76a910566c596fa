"""The tables of the archive file, as the steps that lead from an empty file to today's format."""

APPLICATION_ID = int.from_bytes(b"KWRT")

# Each step leads to the format of its number. A released step is never edited: add another.
MIGRATIONS: dict[int, tuple[str, ...]] = {
    2: (
        f"PRAGMA application_id = {APPLICATION_ID}",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID",
        """CREATE TABLE documents (
            number INTEGER PRIMARY KEY, id TEXT NOT NULL,
            since INTEGER NOT NULL, until INTEGER, body BLOB NOT NULL)""",
        "CREATE INDEX documents_by_id ON documents (id)",
        "CREATE INDEX replaced_documents ON documents (until) WHERE until IS NOT NULL",
        # A version of a concept holds from revision `since` to just before `until`.
        """CREATE TABLE concepts (
            number INTEGER PRIMARY KEY, since INTEGER NOT NULL, until INTEGER,
            body BLOB NOT NULL)""",
        """CREATE TABLE names (
            key TEXT, concept INTEGER, rank INTEGER NOT NULL,
            PRIMARY KEY (key, concept)) WITHOUT ROWID""",
        # `document` is null for any decision but a review, and `undone` is a revision.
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
        """CREATE TABLE queue (
            number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE,
            since INTEGER NOT NULL, certainty REAL NOT NULL, given_id TEXT NOT NULL,
            source TEXT NOT NULL, caption TEXT NOT NULL, body BLOB NOT NULL)""",
        "CREATE INDEX queue_by_certainty ON queue (certainty, number, id, since)",
    ),
    3: (
        "DROP INDEX replaced_documents",
        "DROP INDEX history_by_document",
        "DROP INDEX history_by_moment",
        "ALTER TABLE history RENAME COLUMN moment TO revision",
        "ALTER TABLE fits RENAME COLUMN moment TO revision",
        "UPDATE fits SET layout = 0",
        "UPDATE settings SET name = 'revision' WHERE name = 'moment'",
        "INSERT INTO settings SELECT 'concepts', value FROM settings WHERE name = 'vocabulary'",
        # A row of `documents` is now what one import said of a document, and is kept.
        "DELETE FROM documents WHERE until IS NOT NULL",
        "ALTER TABLE documents RENAME COLUMN until TO undone",
        "CREATE INDEX documents_by_revision ON documents (since)",
        "CREATE INDEX undone_documents ON documents (undone) WHERE undone IS NOT NULL",
        "CREATE INDEX history_by_document ON history (document, revision, undone)",
        "CREATE INDEX history_by_revision ON history (revision, document, undone)",
        # A keyword's number, with the name that it first had, or its URI. `removed` is a revision.
        """CREATE TABLE keywords (
            number INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL, name TEXT NOT NULL,
            removed INTEGER)""",
        "CREATE INDEX keywords_by_key ON keywords (key)",
        # Derived from `history`, whose rows hold whole texts, to count and search it quickly.
        """CREATE TABLE summaries (
            number INTEGER PRIMARY KEY, time TEXT NOT NULL, editor TEXT NOT NULL,
            action TEXT NOT NULL, document TEXT, accepted INTEGER NOT NULL,
            rejected INTEGER NOT NULL, added INTEGER NOT NULL, words TEXT NOT NULL)""",
        "CREATE TABLE links (key TEXT PRIMARY KEY, uri TEXT NOT NULL) WITHOUT ROWID",
        # The bodies that an item had before it was queued anew, as a JSON array.
        "ALTER TABLE queue ADD COLUMN earlier BLOB NOT NULL DEFAULT X'5B5D'",
    ),
}

FORMAT = max(MIGRATIONS)
