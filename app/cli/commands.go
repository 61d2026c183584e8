package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"catchword/app"
	"catchword/core/method"
)

// commands is the command line, but for the window. Each has a method Run(*session) error.
type commands struct {
	Library string           `placeholder:"DIR" help:"The library. The default is in your data folder; extract uses one only if it is named."`
	Version kong.VersionFlag `help:"Print the version."`

	Extract extractCommand `cmd:"" group:"Files:" help:"Print the keyphrases of files, folders or corpora. Nothing is stored."`
	Read    readCommand    `cmd:"" group:"Files:" help:"Print documents as Catchword understands them."`

	Import   importCommand   `cmd:"" group:"The library:" help:"Add files, folders, corpora or catalogue records to the library."`
	Search   searchCommand   `cmd:"" group:"The library:" help:"Find documents in the library. No query lists them all."`
	Tag      tagCommand      `cmd:"" group:"The library:" help:"Accept or reject a document's phrases, and print its tags."`
	Tags     tagsCommands    `cmd:"" group:"The library:" help:"List your tags, or change them across the library."`
	Train    trainCommand    `cmd:"" group:"The library:" help:"Retrain on your decisions, and switch to the new model if it is better."`
	Correct  correctCommand  `cmd:"" group:"The library:" help:"Correct a document's title, language, style or year."`
	Remove   removeCommand   `cmd:"" group:"The library:" help:"Remove documents and their tags for good. Their files stay."`
	Topics   topicsCommand   `cmd:"" group:"The library:" help:"Print the library's top topics, with their shares of each year."`
	Related  relatedCommand  `cmd:"" group:"The library:" help:"List the documents that share most topics with one."`
	Watch    watchCommand    `cmd:"" group:"The library:" help:"Watch folders for new, changed and moved files."`
	Settings settingsCommand `cmd:"" group:"The library:" help:"Print the library's switches, aliases, blocks, rules and watched folders, or set the switches."`

	Vocabulary vocabularyCommands `cmd:"" group:"Cataloguing:" help:"Load controlled vocabularies, look into them, and say how they steer suggestions."`
	Export     exportCommand      `cmd:"" group:"Cataloguing:" help:"Write documents with their accepted and added terms, as catalogue records or into copies of their PDFs."`
	Records    recordsCommands    `cmd:"" group:"Cataloguing:" help:"List the catalogue records that have no file, or link them by hand."`
	Reviewers  reviewersCommands  `cmd:"" group:"Cataloguing:" help:"Exchange decisions with other reviewers, see how you agree, and merge them."`

	Check   checkCommand   `cmd:"" group:"Safety:" help:"Read the whole library and report any damage."`
	Backup  backupCommand  `cmd:"" group:"Safety:" help:"Back up your decisions, or the whole library to a folder."`
	Restore restoreCommand `cmd:"" group:"Safety:" help:"Mend a damaged library, or go back to a backup. What it replaces is kept."`

	Methods methodsCommand `cmd:"" group:"Methods and models:" help:"List the extraction methods."`
	Compare compareCommand `cmd:"" group:"Methods and models:" help:"Print several methods' phrases for one file, side by side."`
	Eval    evalCommand    `cmd:"" group:"Methods and models:" help:"Score methods against a corpus's own keyphrases, or against your tags."`
	Models  modelsCommands `cmd:"" group:"Methods and models:" help:"Retrain, inspect or check the published methods, or rebuild the bundled models."`
}

type commandsOrWindow struct {
	Window windowCommand `cmd:"" default:"withargs" hidden:"" group:"Files:"`
	commands
}

const description = `Catchword finds the keyphrases of documents, offline.

With no command, "catchword [PATH...]" opens the window and imports the paths.`

const styleMeanings = "author, for a field's established terms; index, for full and specific ones; tags, for short and reusable ones"

func (s *session) run(args []string) error {
	var line commandsOrWindow
	grammar := any(&line)
	if len(args) > 0 && s.namesNoFile(args[0]) {
		switch args[0] {
		case "help":
			args = slices.Concat(args[1:], []string{"--help"})
		case "version":
			args = []string{"--version"}
		default: // With no window to fall back on, the parser says which command a slip is like.
			grammar = &line.commands
		}
	}
	parser, err := kong.New(grammar,
		kong.Name("catchword"), kong.Description(description),
		kong.Writers(s.Stdout, s.Stderr),
		kong.Exit(func(code int) { panic(exitRequest(code)) }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.KindMapper(reflect.String, kong.MapperFunc(verbatim)),
		kong.Vars{
			"version": "Catchword " + app.Version, "method": method.Default, "methods": methodNames(),
			"style": string(method.Author), "styles": styleNames(), "meanings": styleMeanings,
		},
	)
	if err != nil {
		return err
	}
	chosen, err := parser.Parse(args)
	if failed, ok := errors.AsType[*kong.ParseError](err); ok {
		chosen = failed.Context
	}
	if chosen != nil && chosen.Selected() != nil && !chosen.Selected().Hidden {
		s.command = commandName(chosen.Selected())
	}
	if err != nil && s.command == "" && len(args) > 0 && s.namesNoFile(args[0]) {
		return unknownCommand(args[0], err)
	} else if err != nil {
		return misuse{err}
	}
	s.library = line.Library
	return chosen.Run(s)
}

// unknownCommand keeps the parser's guess, if it has made one.
func unknownCommand(word string, parsing error) error {
	message := fmt.Sprintf("%q is not a command, a file or a folder", word)
	if at := strings.Index(fmt.Sprint(parsing), "did you mean"); at >= 0 {
		message += "; " + parsing.Error()[at:]
	}
	return misuse{errors.New(message)}
}

// commandName stops short of a subcommand that is run unnamed, since its parent's help lists the others.
func commandName(command *kong.Node) string {
	if command.Parent.DefaultCmd == command {
		command = command.Parent
	}
	return command.FullPath()
}

// namesNoFile is true of a bare word that can only be meant as a command.
func (s *session) namesNoFile(arg string) bool {
	if arg == "" || arg[0] == '-' || strings.ContainsAny(arg, `./\`) {
		return false
	}
	_, err := os.Stat(s.engine.Abs(arg))
	return errors.Is(err, fs.ErrNotExist)
}

// verbatim keeps an argument's bytes, since a file's name need not be UTF-8.
func verbatim(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("text")
	if err == nil {
		target.SetString(token.String())
	}
	return err
}

func styleNames() string {
	var names []string
	for _, style := range method.Styles() {
		names = append(names, string(style))
	}
	return strings.Join(names, ", ")
}

func methodNames() string {
	var names []string
	for _, info := range method.All() {
		names = append(names, info.Name)
	}
	return strings.Join(names, ", ")
}
