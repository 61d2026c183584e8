//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

var kills = flag.Int("kills", 6, "how many processes to kill in imports, tagging and training")

// user runs real processes on one library, and remembers what they confirmed.
type user struct {
	*testing.T
	home   string
	random *rand.Rand
	// confirmed has the kept and rejected phrases of each document, by its id.
	confirmed map[string]map[string]bool
	// subjects are those of every record that was offered for import, by its id.
	subjects map[string][]string
}

func newUser(t *testing.T, seed uint64) *user {
	return &user{t, t.TempDir(), rand.New(rand.NewPCG(seed, 1)), map[string]map[string]bool{}, map[string][]string{}}
}

func (u *user) run(args ...string) string {
	u.Helper()
	cmd := catchword(u.T, u.home, nil, args...)
	out, err := cmd.Output()
	if err != nil {
		u.Fatalf("%q: %v: %s", args, err, stderrOf(cmd))
	}
	return string(out)
}

// newImport writes a corpus, and returns the command that imports it. Most of its
// records have a subject that is not in their text, which gives training something to learn.
func (u *user) newImport(records int) []string {
	topics := [][3]string{{"solar panels", "crop yields", "energy"}, {"wild yeast", "rye flour", "baking"}, {"night trains", "sleeping cars", "travel"}}
	var corpus bytes.Buffer
	for range records {
		id, topic := fmt.Sprint("r", len(u.subjects)), topics[u.random.IntN(len(topics))]
		if u.subjects[id] = nil; u.random.IntN(5) > 0 {
			u.subjects[id] = []string{topic[0], topic[2]}
		}
		text := strings.Repeat(fmt.Sprintf("We study %s in region %s. The %s depend on the %[1]s. ", topic[0], id, topic[1]), 1+u.random.IntN(8))
		keyphrases, _ := json.Marshal(append([]string{}, u.subjects[id]...)) // Strings always encode.
		fmt.Fprintf(&corpus, `{"id": %q, "title": "Report %[1]s", "text": %q, "keyphrases": %s}`+"\n", id, text, keyphrases)
	}
	path := filepath.Join(u.home, fmt.Sprint(len(u.subjects), ".jsonl"))
	if err := os.WriteFile(path, corpus.Bytes(), 0o600); err != nil {
		u.Fatal(err)
	}
	return []string{"import", "--reviewed", "--method", "quick", path}
}

func (u *user) newTag() []string {
	ids := slices.Sorted(maps.Keys(u.confirmed))
	n := u.random.Uint32()
	return []string{"tag", ids[u.random.IntN(len(ids))], "--accept", fmt.Sprint("kept ", n), "--reject", fmt.Sprint("dropped ", n)}
}

// note takes all that a command has printed as confirmed, however it ended.
func (u *user) note(args []string, out string) {
	switch args[0] {
	case "tag":
		if out != "" {
			u.confirmed[args[1]][args[3]], u.confirmed[args[1]][args[5]] = true, false
		}
	case "import":
		for line := range strings.Lines(out[:strings.LastIndex(out, "\n")+1]) {
			fields := strings.Fields(line)
			subjects, known := u.subjects[fields[len(fields)-1]]
			if !known {
				u.Fatalf("import printed %q", line)
			} else if u.confirmed[fields[0]] == nil {
				u.confirmed[fields[0]] = map[string]bool{}
			}
			for _, subject := range subjects {
				u.confirmed[fields[0]][subject] = true
			}
		}
	}
}

// verify has the library checked, compares it with all that was confirmed, and counts its documents.
func (u *user) verify() int {
	u.Helper()
	if out := u.run("check"); !strings.Contains(out, "sound") || strings.Contains(out, "again for their text") || strings.Contains(out, "Damaged") {
		u.Fatal(out)
	}
	stored := map[string]map[string]string{}
	for line := range strings.Lines(u.run("search", "report", "--format", "jsonl")) {
		var doc struct {
			ID   string
			Tags []struct{ Phrase, State string }
		}
		if err := json.Unmarshal([]byte(line), &doc); err != nil {
			u.Fatal(err)
		}
		stored[doc.ID] = map[string]string{}
		for _, tag := range doc.Tags {
			stored[doc.ID][tag.Phrase] = tag.State
		}
	}
	for id, phrases := range u.confirmed {
		if stored[id] == nil {
			u.Fatalf("document %s is lost", id)
		}
		for phrase, kept := range phrases {
			if state := stored[id][phrase]; kept != (state == "accepted" || state == "added") || !kept && state != "rejected" {
				u.Fatalf("%q of document %s is %q", phrase, id, state)
			}
		}
	}
	return len(stored)
}

// finish runs an import to its end, after which each record must be there once.
func (u *user) finish(args []string) {
	u.Helper()
	u.note(args, u.run(args...))
	if stored := u.verify(); stored != len(u.subjects) {
		u.Fatalf("%d records gave %d documents", len(u.subjects), stored)
	}
}

// killAfter reports whether the command was still running, and so was killed.
func (u *user) killAfter(wait time.Duration, args []string) bool {
	var out bytes.Buffer
	cmd := catchword(u.T, u.home, nil, args...)
	if cmd.Stdout = &out; cmd.Start() != nil {
		u.Fatalf("%q does not start", args)
	}
	defer time.AfterFunc(wait, func() { _ = cmd.Process.Kill() }).Stop()
	err := cmd.Wait()
	killed := cmd.ProcessState.Sys().(syscall.WaitStatus).Signal() == syscall.SIGKILL
	if err != nil && !killed {
		u.Fatalf("%q: %v: %s", args, err, stderrOf(cmd))
	}
	u.note(args, out.String())
	return killed
}

// killInTurn kills some commands in turn, each at a random moment of the time that it
// last took. A run that ends first does not count.
func killInTurn(t *testing.T, count int, commands ...func(*user) []string) {
	const killsPerLibrary = 12
	var u *user
	took := map[string]time.Duration{}
	for n := range count {
		if n%killsPerLibrary == 0 {
			u = newUser(t, uint64(n))
			u.finish(u.smallImport())
		}
		for killed := false; !killed; {
			args := commands[n%len(commands)](u)
			wait, start := time.Hour, time.Now()
			if took[args[0]] > 0 {
				wait = time.Duration(u.random.Int64N(int64(took[args[0]] * 11 / 10)))
			}
			if killed = u.killAfter(wait, args); !killed {
				took[args[0]] = time.Since(start)
			} else if u.verify(); args[0] == "import" {
				u.finish(args)
			}
		}
	}
	t.Logf("%d kills; the last whole runs took %v", count, took)
}

func (u *user) smallImport() []string { return u.newImport(20) }

func TestKillsLoseNothingConfirmed(t *testing.T) {
	killInTurn(t, *kills, (*user).smallImport, (*user).newTag, func(*user) []string { return []string{"train"} })
}

func TestKillsOfBackupsRestoresAndRemovalsLoseNothing(t *testing.T) {
	killInTurn(t, *kills/2,
		func(*user) []string { return []string{"backup"} },
		func(u *user) []string { return []string{"restore", newBackup(u)} },
		func(u *user) []string {
			if len(u.confirmed) < 2 {
				args := u.smallImport()
				u.note(args, u.run(args...))
			}
			id := slices.Min(slices.Collect(maps.Keys(u.confirmed)))
			delete(u.confirmed, id)
			return []string{"remove", id}
		})
}

// limited runs a command that can write no file past a size, and returns its exit code and messages.
func (u *user) limited(kilobytes int, args []string) (int, string) {
	cmd := catchword(u.T, u.home, nil, args...)
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", fmt.Sprintf(`ulimit -f %d && exec "$@"`, 2*kilobytes), "sh"}, cmd.Args...)
	out, _ := cmd.Output() // The exit code tells.
	u.note(args, string(out))
	return cmd.ProcessState.ExitCode(), stderrOf(cmd)
}

func TestAFullDiskLosesNothingConfirmed(t *testing.T) {
	u := newUser(t, 1)
	u.finish(u.smallImport())
	large := u.newImport(300)
	for _, args := range [][]string{u.newTag(), {"backup"}, {"backup", filepath.Join(u.home, "copy")}, {"restore", newBackup(u)}, large} {
		limit := map[bool]int{false: 8, true: 256}[args[0] == "import"]
		if code, message := u.limited(limit, args); code != 1 || !strings.Contains(message, "file too large") || strings.Contains(message, "damaged") {
			t.Errorf("%q exits with %d: %s", args, code, message)
		}
		u.verify()
	}
	u.finish(large)
	tag := u.newTag()
	u.note(tag, u.run(tag...))
	if code, message := u.limited(1, []string{"search", "--tag", tag[3]}); code != 0 || message != "" {
		t.Errorf("a search that cannot write its index exits with %d: %s", code, message)
	}
}

func newBackup(u *user) string {
	out := u.run("backup")
	return strings.TrimSpace(out[strings.Index(out, u.home):])
}
