"""What people paste and save. Each reader is given its text, and opens no file."""
