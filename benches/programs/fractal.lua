local total = 0
for i = 0, 449 do
  for j = 0, 449 do
    local cx, cy, x, y, k = i / 225 - 1.5, j / 225 - 1, 0.0, 0.0, 0
    while k < 200 and x * x + y * y < 4 do
      local next = x * x - y * y + cx
      y = 2 * x * y + cy
      x = next
      k = k + 1
    end
    total = total + k
  end
end
print(total)
