"""Every sentence that a front end shows. This file imports nothing, so each command pays only for its own words."""
