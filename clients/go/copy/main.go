// Copy writes the package, with its stubs, as a module under a path of your own.
//
//	go -C "$CHECKOUT/clients/go" run ./copy example.com/team/wordladder "$PWD/wordladder"
package main

import (
	"bytes"
	"errors"
	"fmt"
	"go/format"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var modulePath = regexp.MustCompile(`^[a-z0-9-]+(\.[a-z0-9-]+)+(/[\w.~-]+)*$`)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: copy MODULE_PATH FOLDER")
	}
	if err := copyPackage(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

// copyPackage runs in the package's own folder. It brings an earlier copy up to date.
func copyPackage(module, folder string) error {
	if !modulePath.MatchString(module) {
		return fmt.Errorf("%q is not a module path such as example.com/team/wordladder", module)
	}
	if !filepath.IsAbs(folder) {
		return fmt.Errorf("%s would be inside the checkout; give an absolute path", folder)
	}
	if err := checkIsFree(module, folder); err != nil {
		return err
	}
	for _, pattern := range []string{"LICENSE", "go.mod", "go.sum", "*.go", "v1/*.go"} {
		names, _ := filepath.Glob(pattern) // Only a malformed pattern fails.
		for _, name := range names {
			if err := copyFile(name, module, filepath.Join(folder, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkIsFree refuses a folder that has the Go code of another module.
func checkIsFree(module, folder string) error {
	manifest, err := os.ReadFile(filepath.Join(folder, "go.mod"))
	if errors.Is(err, fs.ErrNotExist) {
		if code, _ := filepath.Glob(filepath.Join(folder, "*.go")); len(code) == 0 {
			return nil
		}
	} else if err != nil {
		return err
	}
	_, err = os.Stat(filepath.Join(folder, "v1", "word_ladder.pb.go"))
	if err != nil || !bytes.HasPrefix(manifest, []byte("module "+module+"\n")) {
		return fmt.Errorf("%s has other Go code; give a new folder, or an earlier copy of %s", folder, module)
	}
	return nil
}

func copyFile(name, module, target string) error {
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	rename := strings.NewReplacer(`pb "wordladder/v1"`, `pb "`+module+`/v1"`, "module wordladder", "module "+module)
	text = []byte(rename.Replace(string(text)))
	if filepath.Ext(name) == ".go" {
		if text, err = format.Source(text); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	return os.WriteFile(target, text, 0o666)
}
