package app

// FyneApp.toml repeats these for the packages.
const (
	// Version is the release that this source becomes.
	Version = "0.3.0"
	// ID is the name by which desktops know the program.
	ID = "org.catchword.Catchword"
)
