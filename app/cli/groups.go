package cli

import (
	"cmp"
	"slices"

	"github.com/alecthomas/kong"
)

// The groups under which --help lists the commands.
const (
	groupFiles     = "files"
	groupLibrary   = "library"
	groupCatalogue = "catalogue"
	groupSafety    = "safety"
	groupLab       = "lab"
)

var groups = []kong.Group{
	{Key: groupFiles, Title: "Files:"},
	{Key: groupLibrary, Title: "The library:"},
	{Key: groupCatalogue, Title: "Cataloguing:"},
	{Key: groupSafety, Title: "Safety:"},
	{Key: groupLab, Title: "Methods and models:"},
}

// registered makes each run's own copy of the commands that register added.
var registered []func() kong.Option

// register adds a command from the file that defines it:
//
//	var _ = register[exportCommand](groupCatalogue, "export", "Write records.")
//
// C has a method Run(*session) error, or fields that are commands.
func register[C any](group, name, help string) struct{} {
	registered = append(registered, func() kong.Option { return kong.DynamicCommand(name, help, group, new(C)) })
	return struct{}{}
}

func groupedCommands() []kong.Option {
	options := []kong.Option{kong.ExplicitGroups(groups), kong.PostBuild(sortByGroup)}
	for _, command := range registered {
		options = append(options, command())
	}
	return options
}

func sortByGroup(parser *kong.Kong) error {
	rank := func(command *kong.Node) int {
		return slices.IndexFunc(groups, func(g kong.Group) bool { return command.Group != nil && command.Group.Key == g.Key })
	}
	slices.SortStableFunc(parser.Model.Children, func(a, b *kong.Node) int { return cmp.Compare(rank(a), rank(b)) })
	return nil
}
