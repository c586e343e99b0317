"""What ``PlaneClassifier`` and its search do around a method's own ``solve_planes``."""
