"""Where a new concept goes, and which concepts are in the wrong place."""
