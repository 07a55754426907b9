"""What characters do, undergo, own and are."""
