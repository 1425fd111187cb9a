package uteke

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"tilik/client"
	"tilik/memory"
)

type identified struct {
	ID string `json:"id"`
}

// Rooms implements memory.RoomKeeper.
func (s *Store) Rooms(ctx context.Context) (map[string][]string, error) {
	var list []identified
	if err := s.http.Get(ctx, "/room/list", &list); err != nil {
		return nil, err
	}
	list = slices.DeleteFunc(list, func(room identified) bool { return strings.HasPrefix(room.ID, stagingPrefix) })
	members := make([][]identified, len(list))
	err := client.Each(ctx, len(list), func(i int) error {
		return s.http.Get(ctx, "/room/memories?limit=0&room_id="+escape(list[i].ID), &members[i])
	})
	rooms := make(map[string][]string, len(list))
	for i, room := range list {
		rooms[room.ID] = []string{}
		for _, member := range members[i] {
			rooms[room.ID] = append(rooms[room.ID], member.ID)
		}
	}
	return rooms, err
}

func (s *Store) setRooms(ctx context.Context, id string, before, after []string) error {
	for _, room := range after {
		if !slices.Contains(before, room) {
			if err := s.enterRoom(ctx, id, room); err != nil {
				return err
			}
		}
	}
	for _, room := range before {
		if !slices.Contains(after, room) {
			if err := s.leaveRoom(ctx, id, room); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Store) enterRoom(ctx context.Context, id, room string) error {
	if err := s.require(ctx, sinceRoomLinks, "put a saved memory in a room"); err != nil {
		return err
	}
	link := func() error {
		return s.write(ctx, http.MethodPost, "/room/memory", map[string]string{"memory_id": id, "room": room}, nil)
	}
	if err := link(); !missing(err) {
		return err
	}
	// Someone else may create it first, so a refusal matters only if the room is still missing.
	refused := s.createRoom(ctx, room)
	if err := link(); err == nil || refused == nil {
		return err
	}
	return refused
}

func (s *Store) createRoom(ctx context.Context, room string) error {
	return s.write(ctx, http.MethodPost, "/room/create", map[string]string{"room_id": room}, nil)
}

// leaveRoom moves the link to a throwaway room and deletes that, since no route removes one link.
func (s *Store) leaveRoom(ctx context.Context, id, room string) error {
	if err := s.require(ctx, sinceRoomMoves, "take a memory out of a room"); err != nil {
		return err
	}
	throwaway := stagingPrefix + memory.NewID()
	if err := s.createRoom(ctx, throwaway); err != nil {
		return err
	}
	moved := s.write(ctx, http.MethodPost, "/room/memory/move", map[string]string{"memory_id": id, "from_room": room, "to_room": throwaway}, nil)
	deleted := s.write(ctx, http.MethodDelete, "/room/delete?room_id="+escape(throwaway), nil, nil)
	if moved != nil && !missing(moved) {
		return moved
	}
	return deleted
}

// Links implements memory.Linker.
func (s *Store) Links(ctx context.Context, id string) ([]memory.Link, error) {
	type edge struct {
		Source string `json:"source_id"`
		Target string `json:"target_id"`
		Kind   string `json:"edge_type"`
	}
	var edges struct{ Outgoing, Incoming []edge }
	if _, err := s.get(ctx, id); err != nil {
		return nil, err
	}
	if err := s.http.Get(ctx, "/edges?id="+id, &edges); err != nil {
		return nil, err
	}
	var links []memory.Link
	for _, e := range edges.Outgoing {
		links = append(links, memory.Link{ID: e.Target, Kind: e.Kind})
	}
	// The server links only a new memory to its older likes, but likeness holds both ways.
	for _, e := range edges.Incoming {
		link := memory.Link{ID: e.Source, Kind: e.Kind}
		if (e.Kind == "similar_to" || e.Kind == "possible_duplicate") && !slices.Contains(links, link) {
			links = append(links, link)
		}
	}
	return links, nil
}
