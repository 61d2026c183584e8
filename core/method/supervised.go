package method

import "errors"

// supervised lists the published methods that learn from keyphrases.
var supervised = []registration{}

// compose makes the pipeline that a settings file describes.
func compose(_ string, _ []byte) (registration, error) {
	return registration{}, errors.New("this is not a model file")
}
