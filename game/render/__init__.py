"""Drawing. It reads finished readouts and computes no physics."""
