"""The browser front end: a web server in the host's process, and the page that it serves. See docs/browser.md."""
