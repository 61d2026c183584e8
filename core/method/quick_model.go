package method

import (
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"catchword/assets"
	"catchword/core/boost"
	"catchword/core/feature"
	"catchword/core/packed"
)

// QuickModel is what the quick method has learned. It is safe for concurrent use.
type QuickModel struct {
	Statistics *feature.Statistics
	// Sieve scores every candidate; Judge adds to the scores of the shortlist.
	Sieve, Judge *boost.Forest
	Calibrations Calibrations
}

// BundledQuick returns the model that is built into the program.
var BundledQuick = sync.OnceValues(func() (*QuickModel, error) { return DecodeQuick(assets.Quick) })

// Encode returns the bytes that DecodeQuick reads.
func (m *QuickModel) Encode() ([]byte, error) {
	calibrations, err := json.Marshal(m.Calibrations)
	if err != nil {
		return nil, err
	}
	return packed.Pack(map[string][]byte{
		"features": []byte(featureNames()), "statistics": m.Statistics.Encode(),
		"sieve": m.Sieve.Encode(), "judge": m.Judge.Encode(), "calibrations": calibrations,
	}), nil
}

// DecodeQuick reads an encoded model.
func DecodeQuick(data string) (*QuickModel, error) {
	parts, err := unpackModel(Quick, data)
	if err != nil {
		return nil, err
	}
	m := &QuickModel{Statistics: feature.OpenStatistics(parts["statistics"])}
	var sieveErr, judgeErr error
	m.Sieve, sieveErr = boost.Decode(parts["sieve"])
	m.Judge, judgeErr = boost.Decode(parts["judge"])
	if err := errors.Join(sieveErr, judgeErr, json.Unmarshal([]byte(parts["calibrations"]), &m.Calibrations)); err != nil {
		return nil, fmt.Errorf("quick model: %w", err)
	}
	return m, nil
}
