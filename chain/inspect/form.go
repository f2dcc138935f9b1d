package inspect

import (
	"github.com/gamechain-go/gamechain/chain/internal/codec"
	"github.com/gamechain-go/gamechain/chain/internal/plain"
	"github.com/gamechain-go/gamechain/chain/internal/show"
)

// A shape tells the page what inputs a type needs.
type shape struct {
	Kind   codec.Input `json:"kind"`
	Type   string      `json:"type"`
	Name   string      `json:"name,omitempty"`   // of a struct's field
	Fields []shape     `json:"fields,omitempty"` // of a struct
	Elem   *shape      `json:"elem,omitempty"`   // of an array, slice or pointer
	Length int         `json:"length,omitempty"` // of an array, which may be of bytes
}

func shapeOf(t *plain.Description) shape {
	s := shape{Kind: codec.InputOf(t), Type: show.TypeName(t.Type())}
	switch s.Kind {
	case codec.InputStruct:
		for f := range t.Fields() {
			field := shapeOf(f.Description)
			field.Name = f.Name
			s.Fields = append(s.Fields, field)
		}
	case codec.InputArray, codec.InputSlice, codec.InputPointer:
		s.Elem = new(shapeOf(t.Elem()))
	}
	if s.Kind == codec.InputArray || s.Kind == codec.InputBytes {
		s.Length, _ = t.Len()
	}
	return s
}
