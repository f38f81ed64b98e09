"""What is kept between runs: the settings file and the database of matches."""
