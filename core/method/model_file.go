package method

import (
	"fmt"
	"strings"

	"catchword/core/feature"
	"catchword/core/packed"
)

// featureNames is stored with a model, which is meaningless with other features.
func featureNames() string {
	names := make([]string, feature.Count)
	for i := range names {
		names[i] = feature.Feature(i).String()
	}
	return strings.Join(names, " ")
}

func unpackModel(name, data string) (map[string]string, error) {
	parts, err := packed.Unpack(data)
	if err != nil {
		return nil, fmt.Errorf("%s model: %w", name, err)
	}
	if parts["features"] != featureNames() {
		return nil, fmt.Errorf("the %s model was built for other features; run `catchword models build`", name)
	}
	return parts, nil
}
