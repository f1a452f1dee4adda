package model

import "errors"

func readPLY(*source, []byte) (*Model, error) { return nil, errors.ErrUnsupported }
