package model

import "errors"

func readOBJ(*source, []byte) (*Model, error) { return nil, errors.ErrUnsupported }
