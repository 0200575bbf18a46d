"""What the instructor gets. Notes become sentences here, and nowhere else."""
