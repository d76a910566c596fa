"""The tables of the archive file, as the steps that lead from an empty file to today's format."""

APPLICATION_ID = int.from_bytes(b"KWRT")

_DECIDED = """decided = (
    SELECT coalesce(max(history.number), 0) FROM queue JOIN history ON document = queue.id
    WHERE queue.number = listing.number AND undone IS NULL AND revision > since)"""
_OF_DECISION = "number = (SELECT number FROM queue WHERE id = NEW.document)"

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
        # A row of `documents` is what one import said of a document, and is kept.
        "DELETE FROM documents WHERE until IS NOT NULL",
        "ALTER TABLE documents RENAME COLUMN until TO undone",
        # A long text is kept apart from the body, compressed by zlib.
        "ALTER TABLE documents ADD COLUMN text BLOB NOT NULL DEFAULT X''",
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
        # The queue is parted into its documents and their narrow rows in `listing`. `earlier` has
        # the bodies that an item had before it was queued anew, as a JSON array.
        "ALTER TABLE queue RENAME TO former_queue",
        """CREATE TABLE queue (
            number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE,
            since INTEGER NOT NULL, given_id TEXT NOT NULL,
            body BLOB NOT NULL, earlier BLOB NOT NULL)""",
        "UPDATE sqlite_sequence SET name = 'queue' WHERE name = 'former_queue'",
        "INSERT INTO queue SELECT number, id, since, given_id, body, X'5B5D' FROM former_queue",
        # `decided` is the latest standing review's number, `cleared` the revision of a Clear, and
        # `moved` that of the last change of state. The first two are 0 where there is none.
        """CREATE TABLE listing (
            number INTEGER PRIMARY KEY, decided INTEGER NOT NULL, cleared INTEGER NOT NULL,
            moved INTEGER NOT NULL, certainty REAL NOT NULL, source TEXT NOT NULL,
            caption TEXT NOT NULL, chapter TEXT NOT NULL, words TEXT NOT NULL)""",
        "INSERT INTO listing SELECT number, 0, 0, since, certainty, source, '', '', ''"
        " FROM former_queue",
        "DROP TABLE former_queue",
        f"UPDATE listing SET {_DECIDED}",
        f"""CREATE TRIGGER item_reviewed AFTER INSERT ON history BEGIN
            UPDATE listing SET {_DECIDED}, moved = NEW.revision WHERE {_OF_DECISION}; END""",
        f"""CREATE TRIGGER item_reopened AFTER UPDATE OF undone ON history BEGIN
            UPDATE listing SET {_DECIDED}, moved = NEW.undone WHERE {_OF_DECISION}; END""",
        """CREATE TRIGGER item_erased AFTER DELETE ON queue BEGIN
            DELETE FROM listing WHERE number = OLD.number; END""",
    ),
}

FORMAT = max(MIGRATIONS)
