"""The one asyncio loop that joins the state machines to sockets, disk, timers and bots."""
