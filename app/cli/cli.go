// Package cli is Catchword's command line.
package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"sync"

	"github.com/alecthomas/kong"

	"catchword/app"
	"catchword/core/method"
	"catchword/core/read"
	"catchword/library"
)

// The exit codes.
const (
	exitFailure = 1
	exitMisuse  = 2
)

// Program is what the commands need from outside.
type Program struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// OpenWindow shows a library, imports some paths, and returns when the
	// window is closed or the context ends.
	OpenWindow func(ctx context.Context, libraryDir string, paths []string) error
}

type commands struct {
	Library string           `placeholder:"DIR" help:"The library. The default is in your data folder; extract uses one only if it is named."`
	Version kong.VersionFlag `help:"Print the version."`

	Window   windowCommand   `cmd:"" default:"withargs" hidden:""`
	Extract  extractCommand  `cmd:"" group:"files" help:"Print the keyphrases of files, folders or corpora. Nothing is stored."`
	Read     readCommand     `cmd:"" group:"files" help:"Print documents as Catchword understands them."`
	Import   importCommand   `cmd:"" group:"library" help:"Add files, folders or corpora to the library."`
	Search   searchCommand   `cmd:"" group:"library" help:"Find documents in the library. No query lists them all."`
	Tag      tagCommand      `cmd:"" group:"library" help:"Accept or reject a document's phrases, and print its tags."`
	Tags     tagsCommands    `cmd:"" group:"library" help:"List your tags, or change them across the library."`
	Correct  correctCommand  `cmd:"" group:"library" help:"Correct a document's title, language, style or year."`
	Remove   removeCommand   `cmd:"" group:"library" help:"Remove documents and their tags from the library. Their files stay."`
	Topics   topicsCommand   `cmd:"" group:"library" help:"Print the library's top topics, with their shares of each year."`
	Related  relatedCommand  `cmd:"" group:"library" help:"List the documents that share most topics with one."`
	Watch    watchCommand    `cmd:"" group:"library" help:"Watch folders for new, changed and moved files."`
	Settings settingsCommand `cmd:"" group:"library" help:"Print the library's switches, aliases, blocks, rules and watched folders, or set the switches."`
	Train    trainCommand    `cmd:"" group:"library" help:"Retrain on your decisions, and switch to the new model if it is better."`
	Eval     evalCommand     `cmd:"" group:"lab" help:"Score methods against a corpus's own keyphrases."`
	Methods  methodsCommand  `cmd:"" group:"lab" help:"List the extraction methods."`
	Check    checkCommand    `cmd:"" group:"safety" help:"Read the whole library and report any damage."`
	Backup   backupCommand   `cmd:"" group:"safety" help:"Back up your decisions, or the whole library to a folder."`
	Restore  restoreCommand  `cmd:"" group:"safety" help:"Mend a damaged library, or go back to a backup. What it replaces is kept."`
	Models   modelsCommands  `cmd:"" group:"lab" help:"Work on the bundled models."`
}

// session is one run of a command.
type session struct {
	Program
	// ctx ends when the command is to stop.
	ctx     context.Context
	out     *bufio.Writer
	engine  *app.Engine
	library string
	telling sync.Mutex
	// catch makes an interrupt end ctx.
	catch    func()
	catching sync.Once
	args     []string
	// host is set when the window runs the command for another process.
	host *app.Desk
	// failed says that some input failed, and the command went on.
	failed bool
}

// misuse is an error in the command line.
type misuse struct{ error }

// exitRequest carries kong's wish to exit, after --help, out of the parser.
type exitRequest int

// Run runs a command line, without the program's name, and returns the exit code.
func (p Program) Run(args []string) int {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	s := p.newSession(ctx, app.NewEngine())
	s.catch = s.catchSignals
	return s.finish(args)
}

func (p Program) newSession(ctx context.Context, engine *app.Engine) *session {
	return &session{Program: p, ctx: ctx, out: bufio.NewWriterSize(p.Stdout, 64<<10), engine: engine}
}

// finish runs a command line to its end, and closes the engine.
func (s *session) finish(args []string) (code int) {
	defer func() {
		cause := recover()
		if request, ok := cause.(exitRequest); ok {
			code = int(request)
		} else if cause != nil {
			panic(cause)
		}
	}()
	s.args = args
	err := s.run(args)
	if remote, ok := errors.AsType[forwarded](err); ok {
		code, err = int(remote), nil
	} else if err != nil && errors.Is(context.Cause(s.ctx), errWindowClosed) {
		err = errWindowClosed
	}
	if flushErr := s.out.Flush(); err == nil {
		err = flushErr
	}
	if err = errors.Join(err, s.engine.Close()); err != nil {
		s.note("%s", explain(err))
	}
	if _, ok := errors.AsType[misuse](err); ok {
		fmt.Fprintln(s.Stderr, `Run "catchword --help" or "catchword COMMAND --help" for usage.`)
		return exitMisuse
	}
	if err != nil || s.failed {
		return exitFailure
	}
	return code
}

func (s *session) run(args []string) error {
	var line commands
	parser, err := kong.New(&line, append(groupedCommands(),
		kong.Name("catchword"),
		kong.Description("Catchword finds the keyphrases of documents, offline.\n\nWith no command, \"catchword [PATH...]\" opens the window and imports the paths."),
		kong.Writers(s.Stdout, s.Stderr),
		kong.Exit(func(code int) { panic(exitRequest(code)) }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.KindMapper(reflect.String, kong.MapperFunc(verbatim)),
		kong.Vars{"version": "Catchword " + app.Version, "method": method.Default, "style": string(method.Author), "styles": styleNames(), "methods": methodNames()},
	)...)
	if err != nil {
		return err
	}
	chosen, err := parser.Parse(args)
	if err != nil {
		return misuse{err}
	}
	s.library = line.Library
	return chosen.Run(s)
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

// explain adds what to do on the command line to an error's message.
func explain(err error) string {
	switch {
	case errors.Is(err, read.ErrNeedsPassword):
		return err.Error() + "; give it with --password"
	case errors.Is(err, library.ErrDamaged):
		return err.Error() + `; "catchword restore" recovers it`
	case errors.Is(err, library.ErrBusy):
		return err.Error() + "; close that first, or pick another library with --library"
	case errors.Is(err, context.Canceled):
		return "interrupted"
	}
	return err.Error()
}

// note writes one line to standard error, after the results so far.
func (s *session) note(format string, args ...any) {
	_ = s.out.Flush() // The error stays in the writer, and Run reports it.
	s.tell(fmt.Sprintf(format, args...))
}

// tell writes one line to standard error, from any goroutine.
func (s *session) tell(line string) {
	s.telling.Lock()
	defer s.telling.Unlock()
	fmt.Fprintln(s.Stderr, "catchword:", oneLine(line))
}

// report tells of an input's error and warnings.
func (s *session) report(name string, err error, warnings ...string) {
	for _, warning := range warnings {
		s.note("%s: warning: %s", name, warning)
	}
	if err != nil {
		s.failed = true
		s.note("%s: %s", name, explain(err))
	}
}

func (s *session) reportSkipped(skipped read.Skipped) {
	var parts []string
	for _, kind := range []struct {
		count int
		name  string
	}{{skipped.Hidden, "hidden"}, {skipped.Temporary, "temporary"}, {skipped.CloudOnly, "cloud-only"}, {skipped.Unsupported, "unsupported"}} {
		if kind.count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", kind.count, kind.name))
		}
	}
	if len(parts) > 0 {
		s.note("skipped %s: %s", counted(skipped.Total(), "file"), strings.Join(parts, ", "))
	}
}
