package app

// Version is the release that this source becomes. FyneApp.toml repeats it.
const Version = "0.2.0"
