"""What is on the wire: the codec, log entries, messages, the advert and the limits."""
