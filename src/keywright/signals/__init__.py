"""Evidence about candidates, one module a signal: arrays in and arrays out."""
