"""Reading past results from text that was pasted from a spreadsheet. Nothing here is stored."""
