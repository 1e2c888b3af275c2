"""Reading past results from a pasted spreadsheet. Start at `reading.py`. Nothing here is stored."""
