package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

func TestServeShowsTheAuction(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, stdout := io.Pipe()
	done := make(chan error, 1)
	go func() {
		done <- serve(ctx, "127.0.0.1:0", stdout)
		_ = stdout.Close()
	}()
	line, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		t.Fatal(err, <-done)
	}
	go func() { _, _ = io.Copy(io.Discard, printed) }()

	response, err := http.Get(regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(line) + "api/state")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	if body, _ := io.ReadAll(response.Body); !strings.Contains(string(body), "auction") {
		t.Errorf("the auction is not in %s", body)
	}
	stop()
	if err := <-done; err != nil {
		t.Error(err)
	}
}
