"""The home page: the way in for anyone with no terminal. It calls what the commands call.

site      what every request can reach, and how a page or a form is answered
guard     who is let in. On a Pi that is by `pairing`
sections  the list of what the first screen offers, each with a module and a template
jobs      slow work, with its progress on the page
uploads   files from a form, within a limit
programs  the game and the host, to start and stop. On a desktop they are `children`
kiosk     a Pi's own pages, with `wifi`
"""
