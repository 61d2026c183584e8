//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"catchword/assets"
	"catchword/core/method"
)

// The commands of docs/large-collections.md.
const (
	shardFiles  = `find papers -type f -name '*.pdf' -print0 | sort -z | parallel -0 --keep-order -n 1000 catchword extract --format jsonl`
	shardCorpus = `parallel --pipe --keep-order -N 10000 catchword extract --format jsonl - < corpus.jsonl`
)

// collection is a folder with the same documents in papers/ and in corpus.jsonl, and with catchword on the PATH.
type collection struct {
	*testing.T
	dir       string
	documents int
}

func newCollection(t *testing.T) collection {
	if out, _ := exec.Command("parallel", "--version").Output(); !bytes.Contains(out, []byte("GNU")) {
		t.Skip(`GNU parallel is missing; "make test" installs it`)
	}
	c := collection{T: t, dir: t.TempDir()}
	self, err := os.Executable()
	err = errors.Join(err, os.Symlink(self, filepath.Join(c.dir, "catchword")), os.Mkdir(filepath.Join(c.dir, "papers"), 0o700))
	// The long paragraphs of a sample are each other's neighbours, and fall into different shards.
	var corpus bytes.Buffer
	for _, sample := range assets.Samples() {
		for _, text := range regexp.MustCompile(`.{200,}`).FindAllString(string(sample), 4) {
			id := fmt.Sprintf("%02d", c.documents)
			c.documents++
			err = errors.Join(err, json.NewEncoder(&corpus).Encode(map[string]string{"id": id, "text": text}),
				os.WriteFile(filepath.Join(c.dir, "papers", id+" é.txt"), []byte(text), 0o600))
		}
	}
	if err = errors.Join(err, os.WriteFile(filepath.Join(c.dir, "corpus.jsonl"), corpus.Bytes(), 0o600)); err != nil || c.documents < 10 {
		t.Fatal(c.documents, err)
	}
	return c
}

func (c collection) shell(line string) string {
	c.Helper()
	cmd := catchword(c.T, c.dir, []string{"HOME=" + c.dir, "PATH=" + c.dir + ":" + os.Getenv("PATH")})
	cmd.Path, cmd.Args, cmd.Dir = "/bin/sh", []string{"sh", "-c", line}, c.dir
	out, err := cmd.Output()
	if err != nil {
		c.Fatalf("%s: %v: %s", line, err, stderrOf(cmd))
	}
	return string(out)
}

// bothWays runs a command of the manual on shards of three documents, and extract on the whole.
func (c collection) bothWays(command, whole, flags string) (inShards, atOnce string) {
	c.Helper()
	command = strings.NewReplacer("10000", "3", "1000", "3", "*.pdf", "*.txt", "extract", "extract "+flags).Replace(command)
	inShards, atOnce = c.shell(command), c.shell("catchword extract --format jsonl "+flags+" "+whole)
	if lines := strings.Count(atOnce, "\n"); lines != c.documents || strings.Count(inShards, "\n") != lines || !strings.Contains(atOnce, `"phrase"`) {
		c.Fatalf("%s: %d documents gave\n%s\nand in shards\n%s", command, c.documents, atOnce, inShards)
	}
	return inShards, atOnce
}

func TestShardsGiveTheResultsOfOneRun(t *testing.T) {
	c := newCollection(t)
	for command, whole := range map[string]string{shardFiles: "papers", shardCorpus: "corpus.jsonl"} {
		for _, name := range []string{method.Deep, method.Quick, "tfidf"} {
			if inShards, atOnce := c.bothWays(command, whole, "--method "+name); inShards != atOnce {
				t.Errorf("%s on %s gave\n%s\nand in shards\n%s", name, whole, atOnce, inShards)
			}
		}
	}
}

func TestMethodsThatLookAtTheBatchShardWithALibrary(t *testing.T) {
	c := newCollection(t)
	if inShards, atOnce := c.bothWays(shardCorpus, "corpus.jsonl", "--method expandrank"); inShards == atOnce {
		t.Error("expandrank did not look at the batch")
	}
	c.shell("catchword import --library all --method quick corpus.jsonl")
	inTurn := strings.Replace(shardCorpus, "parallel", "parallel -j 1", 1)
	if inShards, atOnce := c.bothWays(inTurn, "corpus.jsonl", "--method expandrank --library all"); inShards != atOnce {
		t.Errorf("one run gave\n%s\nand shards\n%s", atOnce, inShards)
	}
}

func TestTheManualSaysHowToShard(t *testing.T) {
	page, err := os.ReadFile("docs/large-collections.md")
	wanted := []string{shardFiles, shardCorpus}
	for _, info := range method.All() {
		if info.Needs.Has(method.NeedsCollection) {
			wanted = append(wanted, "`"+info.Name+"`")
		}
	}
	for _, words := range wanted {
		if !bytes.Contains(page, []byte(words)) {
			t.Errorf("the page lacks %s (%v)", words, err)
		}
	}
}
