"""The records of libraries, repositories and the book trade: MARC, Dublin Core and ONIX."""
