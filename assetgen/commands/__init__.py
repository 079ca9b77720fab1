"""The public function behind each command, one a file."""
