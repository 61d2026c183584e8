//go:build !windows

package main

func joinDesktop() {}
