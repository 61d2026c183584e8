package main

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"

	"golang.org/x/image/draw"
)

// iconSizes are the sides, in pixels, that desktops ask for.
var iconSizes = []int{16, 24, 32, 48, 64, 128, 256}

func (p *product) pngIcon(side int) ([]byte, error) {
	whole, err := png.Decode(bytes.NewReader(p.icon))
	if err != nil {
		return nil, err
	}
	scaled := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.CatmullRom.Scale(scaled, scaled.Rect, whole, whole.Bounds(), draw.Src, nil)
	var out bytes.Buffer
	err = png.Encode(&out, scaled)
	return out.Bytes(), err
}

// windowsIcon returns an ICO file: a header, an entry for each picture, and the pictures.
func (p *product) windowsIcon() ([]byte, error) {
	const headerSize, entrySize = 6, 16
	var pictures []byte
	file := []byte{0, 0, 1, 0, byte(len(iconSizes)), 0}
	for _, side := range iconSizes {
		picture, err := p.pngIcon(side)
		if err != nil {
			return nil, err
		}
		file = append(file, byte(side), byte(side), 0, 0, 1, 0, 32, 0) // 256 is written as 0.
		file = binary.LittleEndian.AppendUint32(file, uint32(len(picture)))
		file = binary.LittleEndian.AppendUint32(file, uint32(headerSize+entrySize*len(iconSizes)+len(pictures)))
		pictures = append(pictures, picture...)
	}
	return append(file, pictures...), nil
}

// macIcon returns an ICNS file: a chunk that holds a chunk for each picture.
func (p *product) macIcon() ([]byte, error) {
	chunk := func(kind string, content []byte) []byte {
		return append(binary.BigEndian.AppendUint32([]byte(kind), uint32(8+len(content))), content...)
	}
	var pictures []byte
	for _, entry := range []struct {
		kind string
		side int
	}{{"ic11", 32}, {"ic12", 64}, {"ic07", 128}, {"ic08", 256}, {"ic13", 256}} {
		picture, err := p.pngIcon(entry.side)
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, chunk(entry.kind, picture)...)
	}
	return chunk("icns", pictures), nil
}
