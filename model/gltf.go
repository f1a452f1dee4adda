package model

import "errors"

func readGLTF(*source, []byte) (*Model, error) { return nil, errors.ErrUnsupported }
