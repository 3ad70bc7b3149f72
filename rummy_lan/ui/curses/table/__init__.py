"""The pages of a table: its lobby, the play, and the summary of a round."""
