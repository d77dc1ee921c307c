"""The pages that a table's link opens, all under /t."""
