"""Evidence about a document's candidate keywords, one module a signal."""
