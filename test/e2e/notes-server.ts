// An MCP server on stdio, with one resource. Its one tool appends a line to the file that the first argument names.
import { appendFileSync } from 'node:fs'
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import * as z from 'zod'

const server = new McpServer({ name: 'notes', version: '1.0.0' })

server.registerTool('add_note', { inputSchema: { text: z.string() } }, ({ text }) => {
  appendFileSync(process.argv[2]!, `${text}\n`)
  return { content: [{ type: 'text', text: 'Added.' }] }
})

server.registerResource('index', 'notes://index', {}, ({ href }) => ({
  contents: [{ uri: href, text: 'All the notes' }],
}))

await server.connect(new StdioServerTransport())
