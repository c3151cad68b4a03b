"""The parts of make_game_lists.py."""
