-- Sends the requests of a file in turn. A line has a path, or a path, a media type and a body,
-- with tabs between them.
local requests, at = {}, 0

function init(arguments)
  for line in io.lines(arguments[1]) do
    local path, media_type, body = line:match("^([^\t]+)\t([^\t]+)\t(.*)$")
    local headers = { ["Content-Type"] = media_type }
    for name, value in pairs(wrk.headers) do headers[name] = value end
    requests[#requests + 1] = body
      and wrk.format("POST", path, headers, body)
      or wrk.format("GET", line)
  end
end

function request()
  at = at % #requests + 1
  return requests[at]
end

function done(summary)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  print(summary.requests, summary.duration, failed)
end
