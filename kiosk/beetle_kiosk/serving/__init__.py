"""What every web server of ours shares. It knows nothing of the game or the drive.

application  an aiohttp application with security headers, and errors as pages
listening    serves one within `limits`, on connections from `accepting`
links        secret links, their cookies and signed forms, from the secrets in `keys`
pages        HTML from Jinja templates
files        scripts, styles, fonts, sounds and downloads
events       the stream that tells an open page of changes
"""
