"""The flight computer in the window: its keys, its planner and its porkchop plot."""
