package model

import "errors"

func readSTL(*source, []byte) (*Model, error) { return nil, errors.ErrUnsupported }
