"""The organiser's pages, and what their forms do."""
