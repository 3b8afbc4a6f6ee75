// Package pb holds the messages and the client that are generated from ../proto.
package pb

//go:generate go run ../internal/protogen ../proto bot/pb
