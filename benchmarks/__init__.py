"""assetgen beside its peers, in one run. `invoke bench` runs these; no test is timed."""
