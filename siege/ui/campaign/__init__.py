"""The campaign on screen: the map, its decisions, the umpire, the muster and the worked example."""
