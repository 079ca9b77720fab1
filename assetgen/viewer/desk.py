from assetgen.viewer.state import ViewerState

Desk = ViewerState
