"""Drawing. It reads finished readouts, which only `still` and `showing` fetch for themselves."""
