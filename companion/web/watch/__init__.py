"""What a code shows to anyone who has it."""
