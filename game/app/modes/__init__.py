"""The screens of Courier and Daily."""
