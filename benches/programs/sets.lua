local used, total = {}, 0
for i = 1, 10 do used[i] = false end

local function place(k)
  if k > 10 then
    total = total + 1
  else
    for i = 1, 10 do
      if not used[i] then
        used[i] = true
        place(k + 1)
        used[i] = false
      end
    end
  end
end

place(1)
print(total)
