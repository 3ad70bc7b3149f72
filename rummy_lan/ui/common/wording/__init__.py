"""Every sentence that a front end shows."""
