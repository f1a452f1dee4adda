package main

/*
#cgo LDFLAGS: -lEGL -lGL
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

static int openContext(void) {
	EGLDisplay d = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, 0);
	EGLint want[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
		EGL_CONTEXT_OPENGL_NO_ERROR_KHR, 1, EGL_NONE};
	if (!eglInitialize(d, 0, 0) || !eglBindAPI(EGL_OPENGL_API)) return 0;
	EGLContext c = eglCreateContext(d, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, want);
	return c && eglMakeCurrent(d, EGL_NO_SURFACE, EGL_NO_SURFACE, c);
}
*/
import "C"

import (
	"image"
	"log"
	"runtime"
	"strings"
	"unsafe"

	gl "github.com/fogleman/fauxgl"
)

const meshVertex = `#version 450
layout(location=0) in vec3 position; layout(location=1) in vec3 normal; layout(location=2) in vec2 uv;
layout(location=0) uniform mat4 toClip; layout(location=1) uniform mat4 toNormal; layout(location=2) uniform vec4 side;
out vec3 n; out vec2 st;
void main() {
	gl_Position = toClip * vec4(position, 1);
	gl_ClipDistance[0] = dot(side, gl_Position);
	gl_Position.y = -gl_Position.y; // rows top first, as in an image
	n = mat3(toNormal) * normal; st = vec2(uv.x, 1 - uv.y);
}`

const meshFragment = `#version 450
layout(location=3) uniform vec4 albedo; layout(location=4) uniform vec4 ambient;
layout(location=5) uniform vec4 sun; layout(location=6) uniform vec4 toSun;
layout(binding=0) uniform sampler2D map;
in vec3 n; in vec2 st; out vec4 color;
void main() { color = vec4(albedo.rgb TEXEL * (ambient.rgb + sun.rgb * max(dot(normalize(n), toSun.xyz), 0)), 1); }`

// The overlay covers the screen, or with a band only the strip along the line.
const overlayVertex = `#version 450
layout(location=0) uniform vec4 line; layout(location=1) uniform vec4 screen;
void main() {
	vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2 - 1;
	vec2 strip = line.xy * corner.x * (line.z + 1) + vec2(-line.y, line.x) * corner.y * screen.x;
	gl_Position = vec4(line.w > 0 ? strip * 2 / screen.xy : corner, 0, 1);
}`

const overlayFragment = `#version 450
layout(location=0) uniform vec4 line; layout(location=1) uniform vec4 screen;
layout(binding=0) uniform sampler2D one; layout(binding=1) uniform sampler2D two;
out vec4 color;
void main() {
	float d = dot(gl_FragCoord.xy - screen.xy / 2, line.xy);
	if (abs(d) < line.z) { color = vec4(0, 0, 0, 1); return; }
	BODY;
}`

type glMesh struct {
	array C.GLuint
	count C.GLsizei
}

type glTarget struct{ frame, color C.GLuint }

// llvmpipe draws with Mesa. With twoPass it works as a game engine does: two
// whole views, then a shader picks between them. Without, it is the fastest way
// known here: each view is culled and clipped to its own side of one target.
type llvmpipe struct {
	*scene
	twoPass                  bool
	plain, textured, overlay C.GLuint
	buffers                  map[string]glMesh
	textures                 map[string]C.GLuint
	canvas, final            glTarget
	views                    [2]glTarget
}

func newLlvmpipe(s *scene, twoPass bool) *llvmpipe {
	runtime.LockOSThread()
	if C.openContext() == 0 {
		log.Fatal("no OpenGL 4.5 context: is Mesa's EGL driver installed?")
	}
	name := C.GoString((*C.char)(unsafe.Pointer(C.glGetString(C.GL_RENDERER))))
	if !strings.Contains(name, "llvmpipe") {
		log.Fatalf("the OpenGL driver is %s, not llvmpipe", name)
	}
	log.Print(name, ", ", C.GoString((*C.char)(unsafe.Pointer(C.glGetString(C.GL_VERSION)))))

	r := &llvmpipe{scene: s, twoPass: twoPass, buffers: map[string]glMesh{}, textures: map[string]C.GLuint{}}
	r.plain = link(meshVertex, strings.Replace(meshFragment, "TEXEL", "", 1))
	r.textured = link(meshVertex, strings.Replace(meshFragment, "TEXEL", "* texture(map, st).rgb", 1))
	body := "discard"
	if twoPass {
		body = "ivec2 at = ivec2(gl_FragCoord.xy); color = d < 0 ? texelFetch(one, at, 0) : texelFetch(two, at, 0)"
	}
	r.overlay = link(overlayVertex, strings.Replace(overlayFragment, "BODY", body, 1))
	for _, program := range []C.GLuint{r.plain, r.textured} {
		C.glUseProgram(program)
		setColor(4, linear(gl.HexColor(s.Environment.Ambient)))
		setColor(5, linear(gl.HexColor(s.Environment.Sun.Color)))
		toSun := s.Environment.Sun.Direction.vector().Normalize().Negate()
		set(6, toSun.X, toSun.Y, toSun.Z, 0)
	}
	for name, mesh := range s.meshes {
		r.buffers[name] = upload(mesh)
	}
	for name, img := range s.images {
		var id C.GLuint
		C.glGenTextures(1, &id)
		C.glBindTexture(C.GL_TEXTURE_2D, id)
		C.glTexImage2D(C.GL_TEXTURE_2D, 0, C.GL_SRGB8_ALPHA8, C.GLsizei(img.Rect.Dx()), C.GLsizei(img.Rect.Dy()), 0,
			C.GL_RGBA, C.GL_UNSIGNED_BYTE, unsafe.Pointer(&img.Pix[0]))
		C.glGenerateMipmap(C.GL_TEXTURE_2D)
		C.glTexParameteri(C.GL_TEXTURE_2D, C.GL_TEXTURE_MIN_FILTER, C.GL_LINEAR_MIPMAP_LINEAR)
		r.textures[name] = id
	}
	r.final, r.views = r.newTarget(1), [2]glTarget{r.newTarget(1), r.newTarget(1)}
	if s.Samples > 1 {
		r.canvas = r.newTarget(s.Samples)
	}
	sky := linear(gl.HexColor(s.Environment.Background))
	C.glClearColor(C.GLfloat(sky.R), C.GLfloat(sky.G), C.GLfloat(sky.B), 1)
	C.glViewport(0, 0, C.GLsizei(s.Size[0]), C.GLsizei(s.Size[1]))
	C.glFrontFace(C.GL_CW)
	C.glEnable(C.GL_FRAMEBUFFER_SRGB)
	return r
}

func (r *llvmpipe) draw(sh shot, dst *image.RGBA) {
	switch {
	case !sh.split:
		r.pass(r.final, func() { r.drawView(sh, 0) })
	case r.twoPass:
		for view, target := range r.views {
			r.pass(target, func() { r.drawView(sh, view) })
		}
		C.glBindFramebuffer(C.GL_FRAMEBUFFER, r.final.frame)
		C.glBindTextureUnit(0, r.views[0].color)
		C.glBindTextureUnit(1, r.views[1].color)
		r.drawOverlay(sh, 0)
	default:
		r.pass(r.final, func() {
			C.glEnable(C.GL_CLIP_DISTANCE0)
			for view := range 2 {
				r.drawView(sh, view, r.ownSide(sh, view))
			}
			C.glDisable(C.GL_CLIP_DISTANCE0)
		})
		r.drawOverlay(sh, 1)
	}
	C.glReadPixels(0, 0, C.GLsizei(r.Size[0]), C.GLsizei(r.Size[1]), C.GL_RGBA, C.GL_UNSIGNED_BYTE, unsafe.Pointer(&dst.Pix[0]))
}

// pass clears, runs draw and leaves the resolved picture bound in target.
func (r *llvmpipe) pass(target glTarget, draw func()) {
	canvas := target
	if r.Samples > 1 {
		canvas = r.canvas
	}
	C.glBindFramebuffer(C.GL_FRAMEBUFFER, canvas.frame)
	C.glEnable(C.GL_DEPTH_TEST)
	C.glEnable(C.GL_CULL_FACE)
	C.glClear(C.GL_COLOR_BUFFER_BIT | C.GL_DEPTH_BUFFER_BIT)
	draw()
	if canvas != target {
		w, h := C.GLint(r.Size[0]), C.GLint(r.Size[1])
		C.glBlitNamedFramebuffer(canvas.frame, target.frame, 0, 0, w, h, 0, 0, w, h, C.GL_COLOR_BUFFER_BIT, C.GL_NEAREST)
		C.glBindFramebuffer(C.GL_FRAMEBUFFER, target.frame)
	}
}

func (r *llvmpipe) drawView(sh shot, view int, side ...gl.VectorW) {
	for _, o := range r.visible(sh, view, side...) {
		if o.Texture == "" {
			C.glUseProgram(r.plain)
		} else {
			C.glUseProgram(r.textured)
			C.glBindTextureUnit(0, r.textures[o.Texture])
		}
		setMatrix(0, sh.clip[view].Mul(o.world))
		setMatrix(1, o.local.Inverse().Transpose())
		for _, p := range side {
			set(2, p.X, p.Y, p.Z, p.W)
		}
		setColor(3, o.albedo)
		C.glBindVertexArray(r.buffers[o.Model].array)
		C.glDrawElements(C.GL_TRIANGLES, r.buffers[o.Model].count, C.GL_UNSIGNED_INT, nil)
	}
}

func (r *llvmpipe) drawOverlay(sh shot, band float64) {
	C.glDisable(C.GL_DEPTH_TEST)
	C.glDisable(C.GL_CULL_FACE)
	C.glUseProgram(r.overlay)
	set(0, sh.towardTwo[0], sh.towardTwo[1], sh.thickness, band)
	set(1, float64(r.Size[0]), float64(r.Size[1]), 0, 0)
	C.glDrawArrays(C.GL_TRIANGLE_STRIP, 0, 4)
}

func (r *llvmpipe) newTarget(samples int) (t glTarget) {
	C.glCreateFramebuffers(1, &t.frame)
	attach := func(point, format C.GLenum) (id C.GLuint) {
		w, h := C.GLsizei(r.Size[0]), C.GLsizei(r.Size[1])
		if samples > 1 {
			C.glCreateTextures(C.GL_TEXTURE_2D_MULTISAMPLE, 1, &id)
			C.glTextureStorage2DMultisample(id, C.GLsizei(samples), format, w, h, C.GL_TRUE)
		} else {
			C.glCreateTextures(C.GL_TEXTURE_2D, 1, &id)
			C.glTextureStorage2D(id, 1, format, w, h)
		}
		C.glNamedFramebufferTexture(t.frame, point, id, 0)
		return id
	}
	t.color = attach(C.GL_COLOR_ATTACHMENT0, C.GL_SRGB8_ALPHA8)
	attach(C.GL_DEPTH_ATTACHMENT, C.GL_DEPTH_COMPONENT32F)
	return t
}

// upload welds a mesh's corners and stores it as indexed buffers.
func upload(mesh *gl.Mesh) (m glMesh) {
	var vertices [][8]float32
	var indices []uint32
	seen := map[[8]float32]uint32{}
	for _, t := range mesh.Triangles {
		for _, v := range []gl.Vertex{t.V1, t.V2, t.V3} {
			var key [8]float32
			for i, f := range []float64{v.Position.X, v.Position.Y, v.Position.Z, v.Normal.X, v.Normal.Y, v.Normal.Z, v.Texture.X, v.Texture.Y} {
				key[i] = float32(f)
			}
			if _, ok := seen[key]; !ok {
				seen[key] = uint32(len(vertices))
				vertices = append(vertices, key)
			}
			indices = append(indices, seen[key])
		}
	}
	var ids [2]C.GLuint
	C.glCreateBuffers(2, &ids[0])
	C.glNamedBufferData(ids[0], C.GLsizeiptr(32*len(vertices)), unsafe.Pointer(&vertices[0]), C.GL_STATIC_DRAW)
	C.glNamedBufferData(ids[1], C.GLsizeiptr(4*len(indices)), unsafe.Pointer(&indices[0]), C.GL_STATIC_DRAW)
	C.glCreateVertexArrays(1, &m.array)
	C.glVertexArrayVertexBuffer(m.array, 0, ids[0], 0, 32)
	C.glVertexArrayElementBuffer(m.array, ids[1])
	for i, width := range []C.GLint{3, 3, 2} {
		C.glEnableVertexArrayAttrib(m.array, C.GLuint(i))
		C.glVertexArrayAttribFormat(m.array, C.GLuint(i), width, C.GL_FLOAT, C.GL_FALSE, C.GLuint(12*i))
		C.glVertexArrayAttribBinding(m.array, C.GLuint(i), 0)
	}
	m.count = C.GLsizei(len(indices))
	return m
}

func link(vertex, fragment string) C.GLuint {
	program := C.glCreateProgram()
	for kind, source := range map[C.GLenum]string{C.GL_VERTEX_SHADER: vertex, C.GL_FRAGMENT_SHADER: fragment} {
		shader, text := C.glCreateShader(kind), C.CString(source)
		C.glShaderSource(shader, 1, &text, nil) //nolint:gocritic // It flags the pointer check that cgo generates.
		C.glCompileShader(shader)
		C.glAttachShader(program, shader)
	}
	C.glLinkProgram(program)
	var linked C.GLint
	if C.glGetProgramiv(program, C.GL_LINK_STATUS, &linked); linked == 0 {
		log.Fatalf("a shader does not link:\n%s\n%s", vertex, fragment)
	}
	return program
}

func set(location C.GLint, x, y, z, w float64) {
	C.glUniform4f(location, C.GLfloat(x), C.GLfloat(y), C.GLfloat(z), C.GLfloat(w))
}

func setColor(location C.GLint, c gl.Color) { set(location, c.R, c.G, c.B, c.A) }

func setMatrix(location C.GLint, m gl.Matrix) {
	var cells [16]C.GLfloat
	for i, f := range (*[16]float64)(unsafe.Pointer(&m)) {
		cells[i] = C.GLfloat(f)
	}
	C.glUniformMatrix4fv(location, 1, C.GL_TRUE, &cells[0])
}
