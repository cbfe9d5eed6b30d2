"""What runs in the fork server and its children: the standard library only, imported relatively."""
